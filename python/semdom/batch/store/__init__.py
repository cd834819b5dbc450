"""The output folder. docs/batch.md describes its format, which later versions must go on opening."""
