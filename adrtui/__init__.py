"""The terminal workbench for Architecture Decision Records."""

__version__ = "0.1.0"
