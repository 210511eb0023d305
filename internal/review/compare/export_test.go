package compare

var WithInferredOutputs = withInferredOutputs
