from adrtui.cli.main import script

raise SystemExit(script())
