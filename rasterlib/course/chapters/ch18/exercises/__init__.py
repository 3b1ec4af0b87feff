"""The exercises of chapter 18, one in each file."""
