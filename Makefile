# For OpenBench, which runs `make EXE=NAME` and then `./NAME bench`. This builds the chess engine
# alone; the README has the build of the whole program.
EXE ?= plywood-uci
FOLDER := build/openbench

.PHONY: engine
engine:
	cmake -S . -B $(FOLDER) -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_COMPILER=$(CXX) \
	  -DPLYWOOD_DEVELOPER=OFF '-DPLYWOOD_LEAVE_OUT=checkers;kalah;pentago;tictactoe'
	cmake --build $(FOLDER) --target plywood-uci
	cp $(FOLDER)/plywood-uci $(EXE)
