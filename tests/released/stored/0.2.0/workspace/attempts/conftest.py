# These attempts are set aside, so pytest skips them unless you run it inside one.
from pathlib import Path

collect_ignore = [path.name for path in Path(__file__).parent.iterdir()]
