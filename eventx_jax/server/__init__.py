"""The HTTP service behind `eventx serve`."""
