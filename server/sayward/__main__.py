from sayward.cli import main

main()
