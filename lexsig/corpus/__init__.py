"""Tokenizing and counting."""
