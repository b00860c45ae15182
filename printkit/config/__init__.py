"""The pack manifest, and the edition and shop presets."""
