"""`python -m senseval_scorer` is `scorer2`, for a copy of this folder that is not installed."""

from .cli import main

raise SystemExit(main())
