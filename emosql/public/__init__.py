"""What SQL clients see: the views and the macros."""
