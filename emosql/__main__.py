from emosql.cli import main

main()
