"""LRe Trans: recognises behaviors in windows of video frames."""
