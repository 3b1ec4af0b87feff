"""The exercises of chapter 01, one in each file."""
