"""The editor and live preview in the browser: HTTP routes over the printkit API, and the page in static/."""
