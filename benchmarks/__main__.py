from benchmarks import moves

moves.main()
