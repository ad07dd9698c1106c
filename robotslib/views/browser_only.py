STAYS_HERE = (
    "All of this runs in your browser. Your files, URLs and clicks are sent nowhere, and no other "
    "site is asked for anything but what you fetch."
)
