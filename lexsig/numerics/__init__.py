"""Scalar mathematics and samplers. Nothing here knows a measure or a frame."""
