<?xml version="1.0"?>
<PhoronixTestSuite>
  <ResultsParser>
    <OutputTemplate>@SCORE@: #_RESULT_# +/- 400000 positions a second</OutputTemplate>
    <LineHint>@SCORE@:</LineHint>
  </ResultsParser>
</PhoronixTestSuite>
