<?xml version="1.0"?>
<PhoronixTestSuite>
  <TestInformation>
    <Title>Plywood</Title>
    <AppVersion>@VERSION@</AppVersion>
    <Description>Plywood is a parallel game-tree search engine. Its score is the chess positions that a full-width search visits in a second on all CPUs. The build that suits the processor is chosen at run time.</Description>
    <ResultScale>Positions Per Second</ResultScale>
    <Proportion>HIB</Proportion>
    <SubTitle>@SCORE@</SubTitle>
    <TimesToRun>3</TimesToRun>
  </TestInformation>
  <TestProfile>
    <Version>@VERSION@</Version>
    <SupportedPlatforms>Linux</SupportedPlatforms>
    <SoftwareType>Benchmark</SoftwareType>
    <TestType>Processor</TestType>
    <License>Free</License>
    <Status>Unverified</Status>
    <SupportedArchitectures>@ARCHITECTURE@</SupportedArchitectures>
    <InstallRequiresInternet>FALSE</InstallRequiresInternet>
    <EnvironmentSize>150</EnvironmentSize>
    <EstimatedTimePerRun>60</EstimatedTimePerRun>
    <InternalTags>SMP, Chess</InternalTags>
    <Maintainer>The Plywood authors</Maintainer>
  </TestProfile>
</PhoronixTestSuite>
