"""Importing a module adds its shapes to SHAPES."""

from . import c_flow, c_calls, c_types, c_numbers, c_length, cxx, fortran, damaged
from .shape import FAULT, SHAPES, Shape
