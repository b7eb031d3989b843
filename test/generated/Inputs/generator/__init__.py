"""Seeded MPI programs in pairs: one correct, and the same with one fault."""
