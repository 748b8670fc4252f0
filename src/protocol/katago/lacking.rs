//! The settings that KataGo's `kata-set-param` takes, and that have no effect in Hoshi.

/// Each with its value in KataGo's example config.
const LACKING: &str = "\
    antiMirror=false genmoveAntiMirror=false delayMoveScale=0 delayMoveMax=1000000 chosenMovePrune=1 chosenMoveSubtract=0 \
    chosenMoveTemperature=0.1 chosenMoveTemperatureEarly=0.5 chosenMoveTemperatureHalflife=19 \
    chosenMoveTemperatureOnlyBelowProb=1 conservativePass=true drawEquivalentWinsForWhite=0.5 enableMorePassingHacks=true \
    enablePassingHacks=true endgameTurnTimeDecay=100 fillDameBeforePass=true fpuLossProp=0 fpuParentWeight=0 \
    fpuParentWeightByVisitedPolicy=true futileVisitsThreshold=0 graphSearchCatchUpLeakProb=0 \
    humanSLChosenMoveIgnorePass=false humanSLChosenMovePiklLambda=1000000000 humanSLCpuctExploration=1 \
    humanSLCpuctPermanent=0 humanSLOppExploreProbWeightful=0 humanSLOppExploreProbWeightless=0 \
    humanSLPlaExploreProbWeightful=0 humanSLPlaExploreProbWeightless=0 humanSLRootExploreProbWeightful=0 \
    humanSLRootExploreProbWeightless=0 ignoreAllHistory=false midgameTimeFactor=1 midgameTurnPeakTime=130 \
    minPlayoutsPerThread=8 noResultUtilityForWhite=0 noisePruningCap=1e50 obviousMovesPolicyEntropyTolerance=0.3 \
    obviousMovesPolicySurpriseTolerance=0.15 obviousMovesTimeFactor=1 overallocateTimeFactor=1 \
    rootDesiredPerChildVisitsCoeff=0 rootDirichletNoiseTotalConcentration=10.83 rootDirichletNoiseWeight=0.25 \
    rootEndingBonusPoints=0.5 rootFpuLossProp=0 rootNoiseEnabled=false rootNumSymmetriesToSample=1 \
    rootPolicyTemperatureEarly=1 rootPruneUselessMoves=true searchFactorAfterOnePass=0.5 searchFactorAfterTwoPass=0.25 \
    subtreeValueBiasTableNumShards=65536 treeReuseCarryOverTimeFactor=0 useNonBuggyLcb=true";

pub fn usual_value(name: &str) -> Option<&'static str> {
    LACKING.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}
