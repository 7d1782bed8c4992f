"""One file for each output format. Renderers read results and compute nothing."""
