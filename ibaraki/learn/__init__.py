"""Features, clustering and learners. Arrays in and out: no files, no printing."""
