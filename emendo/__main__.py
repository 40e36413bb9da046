from emendo.cli import main

main()
