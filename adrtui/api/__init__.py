"""The public Python API. Import its names from `adrtui` itself."""
