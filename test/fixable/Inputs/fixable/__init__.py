"""Generates programs that --fix has work in, and judges what it makes of them."""
