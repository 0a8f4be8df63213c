// Empty until its first real file replaces it.
