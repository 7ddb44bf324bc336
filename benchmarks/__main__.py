from benchmarks import moves, pictures, waiting

moves.main()
pictures.main()
waiting.main()
