"""Spans, splices and scanners. Nothing here knows what a decision record is."""
