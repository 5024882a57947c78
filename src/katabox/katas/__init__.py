"""The built-in katas: one folder each, importable as `katabox.katas.<id>`."""
