"""Running a shared task: making and checking it, labelling, taking submissions and publishing."""
