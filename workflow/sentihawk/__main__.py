"""`python -m sentihawk`"""

from sentihawk.cli.main import main

raise SystemExit(main())
