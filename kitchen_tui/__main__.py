from kitchen_tui.cli import main

main()
