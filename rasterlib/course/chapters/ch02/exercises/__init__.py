"""The exercises of chapter 02, one in each file."""
