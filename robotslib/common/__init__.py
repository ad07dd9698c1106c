"""What every part uses: small phrases, reports of progress, and display in a notebook."""
