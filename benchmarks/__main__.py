from benchmarks import moves, pictures

moves.main()
pictures.main()
