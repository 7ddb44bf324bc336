from benchmarks import moves, pictures, taps, waiting

if __name__ == "__main__":  # which it is not in a worker process
    moves.main()
    pictures.main()
    taps.main()
    waiting.main()
