"""Reports on what each stage of a conversion dropped."""
