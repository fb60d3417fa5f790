"""Tests on tables of any shape."""
