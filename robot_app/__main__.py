from robot_app.cli import main

main()
