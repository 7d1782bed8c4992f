"""Reading typed words."""
