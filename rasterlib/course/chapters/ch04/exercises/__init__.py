"""The exercises of chapter 04, one in each file."""
