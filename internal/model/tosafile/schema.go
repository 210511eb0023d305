package tosafile

// This file holds the facts of the flatbuffer schema. Since 1.0 the schema has only grown at the ends of its tables
// and enums, so one copy serves every version. Tests hold it to the schemas of 1.0 and 1.1.

// A field is a member of a table. A flatbuffer finds it by its slot, and JSON by its name.
type field struct {
	name string
	slot int
}

var (
	graphVersion         = field{"version", 0}
	graphRegions         = field{"regions", 1}
	graphSoftwareVersion = field{"software_version", 2}
	graphCompatibility   = field{"compatibility", 3}

	compatibilityFeatures = field{"features", 1}

	versionMajor    = field{"_major", 0}
	versionMinor    = field{"_minor", 1}
	versionPatch    = field{"_patch", 2}
	versionDraft    = field{"_draft", 3}
	softwareVariant = field{"_modifier", 3}

	regionName   = field{"name", 0}
	regionBlocks = field{"blocks", 1}

	blockName      = field{"name", 0}
	blockOperators = field{"operators", 1}
	blockTensors   = field{"tensors", 2}
	blockInputs    = field{"inputs", 3}
	blockOutputs   = field{"outputs", 4}
	blockShapes    = field{"shapes", 5}

	operatorOp            = field{"op", 0}
	operatorAttributeType = field{"attribute_type", 1}
	operatorAttribute     = field{"attribute", 2}
	operatorInputs        = field{"inputs", 3}
	operatorOutputs       = field{"outputs", 4}
	operatorLocation      = field{"location", 5}
	locationText          = field{"text", 0}

	tensorName         = field{"name", 0}
	tensorShape        = field{"shape", 1}
	tensorType         = field{"type", 2}
	tensorVariable     = field{"variable", 4}
	tensorUnranked     = field{"is_unranked", 5}
	tensorVariableName = field{"variable_name", 6}
	tensorScaleType    = field{"scale_type", 9}
	tensorBlockShape   = field{"block_shape", 11}
	tensorValues       = storage{field{"data", 3}, field{"offset", 7}, field{"size", 8}}
	tensorScales       = storage{field{"scale_data", 10}, field{"scale_offset", 12}, field{"scale_size", 13}}

	shapeName = field{"name", 0}
	shapeRank = field{"rank", 1}
	shapeData = field{"data", 2}
)

// The keys of the tables in which a misspelled one would change a verdict.
var (
	graphKeys    = []string{"version", "regions", "software_version", "compatibility"}
	blockKeys    = []string{"name", "operators", "tensors", "inputs", "outputs", "shapes"}
	operatorKeys = []string{"op", "attribute_type", "attribute", "inputs", "outputs", "location"}
	shapeKeys    = []string{"name", "rank", "data"}
	tensorKeys   = []string{
		"name", "shape", "type", "data", "variable", "is_unranked", "variable_name", "offset", "size", "scale_type",
		"scale_data", "block_shape", "scale_offset", "scale_size",
	}
)

// newestMinor is the minor version of the newest schema that these facts come from.
const newestMinor = 1

// knownFeatures has a bit for each thing that a file may demand of its reader: block-scaled types, and CAST's
// input_unsigned. The lowest bit stands for nothing.
const knownFeatures = 0b111

// A storage is where a tensor's bytes are: in the table or, in a file past 2 GB, at an offset from the file's start.
type storage struct{ data, offset, size field }

// An enum gives the name of each number. Zero means that a file does not say.
type enum struct {
	what  string // for messages
	width int    // in bytes
	names []string
}

var (
	dataTypes = &enum{"element type", 4, []string{
		"UNKNOWN", "BOOL", "INT4", "INT8", "INT16", "INT32", "INT48", "FP32", "FP16", "BF16", "SHAPE", "FP8E4M3",
		"FP8E5M2", "FP6E2M3", "FP6E3M2", "FP4E2M1", "FP8UE8M0", "INT64", "MXINT8",
	}}
	resizeModes   = &enum{"resize mode", 4, []string{"UNKNOWN", "NEAREST", "BILINEAR"}}
	nanModes      = &enum{"NaN mode", 4, []string{"UNKNOWN", "PROPAGATE", "IGNORE"}}
	roundingModes = &enum{"rounding mode", 4, []string{"UNKNOWN", "SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"}}
	blockSizes    = &enum{"block size", 4, []string{0: "UNKNOWN", 1: "BLOCK_SIZE_1", 32: "BLOCK_SIZE_32"}}
	scaleBlocks   = &enum{"block shape", 4, []string{0: "UNKNOWN", 32: "BLOCK_SHAPE_32"}}

	operators = &enum{"operator", 4, []string{
		"UNKNOWN", "ARGMAX", "AVG_POOL2D", "CONV2D", "CONV3D", "DEPTHWISE_CONV2D", "FFT2D", "MATMUL", "MAX_POOL2D",
		"RFFT2D", "TRANSPOSE_CONV2D", "CLAMP", "ERF", "SIGMOID", "TANH", "ADD", "ARITHMETIC_RIGHT_SHIFT",
		"BITWISE_AND", "BITWISE_OR", "BITWISE_XOR", "INTDIV", "LOGICAL_AND", "LOGICAL_LEFT_SHIFT",
		"LOGICAL_RIGHT_SHIFT", "LOGICAL_OR", "LOGICAL_XOR", "MAXIMUM", "MINIMUM", "MUL", "POW", "SUB", "TABLE", "ABS",
		"BITWISE_NOT", "CEIL", "CLZ", "COS", "EXP", "FLOOR", "LOG", "LOGICAL_NOT", "NEGATE", "RECIPROCAL", "RSQRT",
		"SIN", "SELECT", "EQUAL", "GREATER", "GREATER_EQUAL", "REDUCE_ALL", "REDUCE_ANY", "REDUCE_MAX", "REDUCE_MIN",
		"REDUCE_PRODUCT", "REDUCE_SUM", "CONCAT", "PAD", "RESHAPE", "REVERSE", "SLICE", "TILE", "TRANSPOSE", "GATHER",
		"SCATTER", "RESIZE", "CAST", "RESCALE", "CONST", "IDENTITY", "CUSTOM", "COND_IF", "WHILE_LOOP", "VARIABLE",
		"VARIABLE_WRITE", "VARIABLE_READ", "CONST_SHAPE",
		// Since 1.1.
		"MATMUL_T_BLOCK_SCALED", "CAST_FROM_BLOCK_SCALED", "CAST_TO_BLOCK_SCALED", "DIM", "CONCAT_SHAPE", "ADD_SHAPE",
		"SUB_SHAPE", "MUL_SHAPE", "SLICE_SHAPE", "EXP2_SHAPE", "LOG2_CEIL_SHAPE", "LOG2_FLOOR_SHAPE", "MAX_SHAPE",
		"MIN_SHAPE", "MOD_SHAPE", "DIV_CEIL_SHAPE", "DIV_FLOOR_SHAPE", "ASSERT_EQUAL_SHAPE", "CONV2D_BLOCK_SCALED",
		"MAX_POOL2D_ADAPTIVE", "AVG_POOL2D_ADAPTIVE", "RESHAPE_BLOCK_SCALED", "ROW_GATHER_BLOCK_SCALED", "ROW_GATHER",
		"MATMUL_T", "ARGMIN",
	}}

	// attributeTables has a table for each operator, under the operator's number: Conv2dAttribute for CONV2D.
	attributeTables = &enum{"attribute table", 1, operators.names}
)

// respelled gives the specification's name for an enum's value, where the schema has another.
var respelled = map[string]string{"NEAREST": "NEAREST_NEIGHBOR"}

const (
	shapeType      = "SHAPE"
	valuesPerScale = 32
)

// The operators that the format gives a special meaning.
const (
	constTensor = "CONST"
	constShape  = "CONST_SHAPE"
	identity    = "IDENTITY"
)

// An attributeField is a member of an operator's attribute table. Its slot is its place in attributeFields.
type attributeField struct {
	name string
	form form
	enum *enum
}

// A form is how an attribute is stored.
type form uint8

const (
	asInt32 form = iota
	asBool
	asInt32s
	asEnum
	asDataType
	asString
	asGraphName
	asBytes
	asElement // the bytes of one element of the first input's type
)

var (
	axis       = attributeField{name: "axis", form: asInt32}
	kernel     = attributeField{name: "kernel", form: asInt32s}
	stride     = attributeField{name: "stride", form: asInt32s}
	pad        = attributeField{name: "pad", form: asInt32s}
	dilation   = attributeField{name: "dilation", form: asInt32s}
	localBound = attributeField{name: "local_bound", form: asBool}
	unsignedIn = attributeField{name: "input_unsigned", form: asBool}
	accType    = attributeField{name: "acc_type", form: asDataType}
	nanMode    = attributeField{"nan_mode", asEnum, nanModes}
	blockSize  = attributeField{"block_size", asEnum, blockSizes}
)

// attributeFields has the attribute tables that are not empty.
var attributeFields = map[string][]attributeField{
	"ARGMAX":                  {axis, nanMode},
	"ARGMIN":                  {axis, nanMode},
	"ARITHMETIC_RIGHT_SHIFT":  {{name: "round", form: asBool}},
	"ASSERT_EQUAL_SHAPE":      {{name: "allow_broadcast", form: asBool}},
	"AVG_POOL2D":              {kernel, stride, pad, accType},
	"AVG_POOL2D_ADAPTIVE":     {accType},
	"CAST":                    {unsignedIn},
	"CAST_FROM_BLOCK_SCALED":  {blockSize},
	"CAST_TO_BLOCK_SCALED":    {blockSize},
	"CLAMP":                   {{name: "min_val", form: asElement}, {name: "max_val", form: asElement}, nanMode},
	"CONCAT":                  {axis},
	"COND_IF":                 {{name: "then_graph", form: asGraphName}, {name: "else_graph", form: asGraphName}},
	"CONV2D":                  {pad, stride, dilation, localBound, accType},
	"CONV2D_BLOCK_SCALED":     {blockSize},
	"CONV3D":                  {pad, stride, dilation, localBound, accType},
	"DEPTHWISE_CONV2D":        {pad, stride, dilation, localBound, accType},
	"DIM":                     {axis},
	"FFT2D":                   {{name: "inverse", form: asBool}, localBound},
	"MATMUL_T_BLOCK_SCALED":   {blockSize},
	"MAXIMUM":                 {nanMode},
	"MAX_POOL2D":              {kernel, stride, pad, nanMode},
	"MAX_POOL2D_ADAPTIVE":     {nanMode},
	"MINIMUM":                 {nanMode},
	"REDUCE_ALL":              {axis},
	"REDUCE_ANY":              {axis},
	"REDUCE_MAX":              {axis, nanMode},
	"REDUCE_MIN":              {axis, nanMode},
	"REDUCE_PRODUCT":          {axis},
	"REDUCE_SUM":              {axis},
	"RESHAPE_BLOCK_SCALED":    {blockSize},
	"RESIZE":                  {{"mode", asEnum, resizeModes}},
	"REVERSE":                 {axis},
	"RFFT2D":                  {localBound},
	"ROW_GATHER_BLOCK_SCALED": {blockSize},
	"TRANSPOSE":               {{name: "perms", form: asInt32s}},
	"TRANSPOSE_CONV2D":        {{name: "out_pad", form: asInt32s}, stride, localBound, accType},
	"WHILE_LOOP":              {{name: "cond_graph", form: asGraphName}, {name: "body_graph", form: asGraphName}},
	"CUSTOM": {
		{name: "operator_name", form: asString}, {name: "domain_name", form: asString},
		{name: "implementation_attrs", form: asBytes},
	},
	"RESCALE": {
		{name: "scale32", form: asBool}, {"rounding_mode", asEnum, roundingModes}, {name: "per_channel", form: asBool},
		unsignedIn, {name: "output_unsigned", form: asBool},
	},
}
