from adrtui.cli.main import main

raise SystemExit(main())
