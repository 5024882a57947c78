"""All that passes between the judge and a sandbox."""
