from semdom.cli import main

main(prog_name="semdom")
