"""Files to `Task`, `Item` and `Instance`. Nothing here analyses text."""
