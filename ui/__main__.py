"""`python -m ui` is the `hexwake` command."""

from ui.launch import main

if __name__ == "__main__":
    main()
