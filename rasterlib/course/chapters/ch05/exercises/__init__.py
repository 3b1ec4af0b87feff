"""The exercises of chapter 05, one in each file."""
