package partition

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/tosagen/tosagen/internal/dev/testenv"
	"github.com/tosagen/tosagen/internal/dev/testenv/testspec"
	"github.com/tosagen/tosagen/internal/model"
	"github.com/tosagen/tosagen/internal/model/graph"
	"github.com/tosagen/tosagen/internal/model/judge"
	"github.com/tosagen/tosagen/internal/model/mlirtext"
	"github.com/tosagen/tosagen/internal/rules/compile"
	"github.com/tosagen/tosagen/spec"
)

func splitOn(t *testing.T, device string, part graph.Part) (*Partition, *judge.Verdict) {
	t.Helper()
	s := testspec.Load(t, spec.BuiltinName)
	backend, err := compile.ParseBackend(s, spec.Source{Name: "device.yaml", Data: []byte(device)})
	if err != nil || part.Err != nil {
		t.Fatal(err, part.Err)
	}
	j, err := judge.New(compile.New(s, compile.Options{Conditions: compile.BuiltinConditions(), Backend: backend}))
	if err != nil {
		t.Fatal(err)
	}
	verdict, err := j.Model(part.Model, backend.Target)
	if err != nil {
		t.Fatal(err)
	}
	return Of(part.Model, verdict), verdict
}

// checkOrder runs a flat graph piece by piece, with no help from the partition's edges. It returns the bytes that
// cross, for elements of whole bytes.
func checkOrder(t *testing.T, g *graph.Graph, p *Partition, isRefused map[*graph.Operation]bool) (crossing int64) {
	t.Helper()
	waiting := map[graph.Place]*graph.Operation{}
	isReady, onDevice, hasCrossed := map[*graph.Value]bool{}, map[*graph.Value]bool{}, map[*graph.Value]bool{}
	for _, input := range g.Inputs {
		isReady[input] = true
	}
	for _, op := range g.Operations {
		if op.Operator == "CONST" || op.Operator == "CONST_SHAPE" {
			isReady[op.Results[0]] = true
		} else {
			waiting[op.Place] = op
		}
	}
	for i, piece := range p.Pieces {
		for _, n := range piece.Nodes {
			op := waiting[p.Nodes[n].Place]
			if op == nil || piece.Device == isRefused[op] {
				t.Fatalf("piece %d has %+v twice, or on the wrong side", i, p.Nodes[n])
			}
			delete(waiting, op.Place)
			for _, v := range op.Operands {
				if !isReady[v] {
					t.Fatalf("piece %d needs %s, which a later piece gives", i, v.Name)
				}
				if side, isComputed := onDevice[v]; isComputed && side != piece.Device && !hasCrossed[v] {
					count, _ := graph.Count(v.Type.Dims)
					hasCrossed[v], crossing = true, crossing+count*int64(v.Type.Element.Bits()/8)
				}
			}
			for _, v := range op.Results {
				isReady[v], onDevice[v] = true, piece.Device
			}
		}
	}
	if len(waiting) > 0 || len(hasCrossed) != len(p.Crossings) {
		t.Errorf("%d operations are in no piece; %d tensors cross, and %d are listed",
			len(waiting), len(hasCrossed), len(p.Crossings))
	}
	return crossing
}

func TestTheNetworksPiecesHoldEachOperationOnceAndRunInOrder(t *testing.T) {
	example := testenv.ReadFile(t, testenv.Root(t, "examples", "backend", "npu.yaml"))
	for _, name := range []string{"mobilenet-i8.mlir", "mobilenet-i8.tosa", "keywords-i8.mlir", "keywords-i8.tosa"} {
		t.Run(name, func(t *testing.T) {
			file, err := os.Open(testenv.Models(t, "networks", name))
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = file.Close() }()
			part := model.Read(file)[0]
			p, verdict := splitOn(t, example, part)
			isRefused := map[*graph.Operation]bool{}
			for op, violations := range verdict.Detail.Operations() {
				isRefused[op] = len(violations) > 0
			}
			crossing := checkOrder(t, part.Model.Main(), p, isRefused)
			if totals := p.Totals(); totals.KnownBytes != crossing || totals.DevicePieces < 2 {
				t.Errorf("%d bytes cross, but the totals are %+v", crossing, totals)
			}
			// The networks round twice after each convolution, and end in a softmax of floating-point numbers.
			dearest := []string{p.Costs[0].Rule.Text, p.Costs[1].Rule.Text}
			if slices.Sort(dearest); !slices.Equal(dearest, []string{"requires FP", "requires doubleround"}) {
				t.Errorf("the rules cost %+v", p.Costs)
			}
		})
	}
}

// No split can have fewer pieces on the device than a path has stretches there.
func TestRandomGraphsHaveTheFewestPiecesOnTheDevice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		g := &graph.Graph{}
		refusals, isRefused := map[*graph.Operation][]Reason{}, map[*graph.Operation]bool{}
		var stretches []int // the most on a path that ends with each operation
		for i := range 1 + random.IntN(14) {
			result := &graph.Value{Type: graph.Type{Kind: graph.TensorType, Element: graph.Element{Name: "i8_t"}}}
			op := &graph.Operation{Operator: "ADD", Place: graph.Place{Line: i + 1}, Results: []*graph.Value{result}}
			most := 1
			if isRefused[op] = random.IntN(3) == 0; isRefused[op] {
				refusals[op], most = []Reason{{}}, 0
			}
			for range min(i, random.IntN(3)) {
				from := random.IntN(i)
				op.Operands = append(op.Operands, g.Operations[from].Results[0])
				most = max(most, stretches[from])
				if isRefused[g.Operations[from]] && !isRefused[op] {
					most = max(most, stretches[from]+1)
				}
			}
			g.Operations, stretches = append(g.Operations, op), append(stretches, most)
		}
		p := split(&graph.Model{Graphs: []*graph.Graph{g}}, refusals, func(v *graph.Value) graph.Type { return v.Type })
		checkOrder(t, g, p, isRefused)
		if got, want := p.Totals().DevicePieces, slices.Max(stretches); got != want {
			t.Fatalf("there are %d pieces on the device, and %d would do: %+v", got, want, p)
		}
	}
}

const withoutExp = `format: 1
name: Small
target: TOSA-1.0+FP+controlflow+variable
rules: [{operators: [EXP], unsupported: true, reason: No table.}]
`

// outline gives each piece as its side and operators, and then each crossing.
func outline(p *Partition) string {
	var lines []string
	for _, piece := range p.Pieces {
		line := map[bool]string{true: "device", false: "host"}[piece.Device]
		if piece.Within >= 0 {
			line += fmt.Sprint(" in ", piece.Within)
		}
		line += ":"
		for _, n := range piece.Nodes {
			line += " " + p.Nodes[n].Operator
		}
		lines = append(lines, line)
	}
	for _, c := range p.Crossings {
		lines = append(lines, fmt.Sprintf("%s %d>%d %d", c.Name, c.From, c.To, c.Bytes))
	}
	return strings.Join(lines, "; ")
}

func TestShapesOfGraphs(t *testing.T) {
	const branches = `%%a = tosa.abs %%x : (T) -> T
		%%r = "tosa.cond_if"(%%c, %%a) ({
		^bb0(%%t: T):
			%%u = tosa.ceil %%t : (T) -> T
			%%v = tosa.%s %%u : (T) -> T
			tosa.yield %%v : T
		}, {
		^bb0(%%e: T):
			tosa.yield %%e : T
		}) : (tensor<i1>, T) -> T`
	for name, test := range map[string]struct{ body, want string }{
		"a path around the host parts two neighbours": {`
			%a = tosa.abs %x : (T) -> T
			%e = tosa.exp %a : (T) -> T
			%r = tosa.add %a, %e : (T, T) -> T`,
			"device: ABS; host: EXP; device: ADD; %a 0>1 8; %e 1>2 8"},
		"the device waits for the host to save a piece": {`
			%a = tosa.abs %x : (T) -> T
			%e = tosa.exp %x : (T) -> T
			%r = tosa.add %a, %e : (T, T) -> T`,
			"host: EXP; device: ABS ADD; %e 0>1 8"},
		"a constant goes with both its users": {`
			%k = "tosa.const"() <{values = dense<1.0> : T}> : () -> T
			%e = tosa.exp %k : (T) -> T
			%r = tosa.add %k, %e : (T, T) -> T`,
			"host: EXP; device: ADD; %e 0>1 8"},
		"a branch that fits stays with its operation": {
			fmt.Sprintf(branches, "floor"), "device: ABS COND_IF CEIL FLOOR"},
		"a branch that does not fit is split in its turn": {
			fmt.Sprintf(branches, "exp"),
			"device: ABS; host: COND_IF; device in 1: CEIL; host in 1: EXP; %a 0>1 8; %t 1>2 8; %u 2>3 8"},
		"a read waits for the write before it": {`
			%a = tosa.abs %x : (T) -> T
			%e = tosa.exp %a : (T) -> T
			tosa.variable_write @state, %e : T
			%r = tosa.variable_read @state : T`,
			"device: ABS; host: EXP; device: VARIABLE_WRITE VARIABLE_READ; %a 0>1 8; %e 1>2 8"},
		"a write waits for the read before it": {`
			%a = tosa.abs %x : (T) -> T
			%e = tosa.exp %a : (T) -> T
			%r = "tosa.cond_if"(%c, %e) ({
			^bb0(%t: T):
				%s = tosa.variable_read @state : T
				tosa.yield %s : T
			}, {
			^bb0(%f: T):
				tosa.yield %f : T
			}) : (tensor<i1>, T) -> T
			tosa.variable_write @state, %x : T`,
			"device: ABS; host: EXP; device: COND_IF VARIABLE_READ VARIABLE_WRITE; %a 0>1 8; %e 1>2 8"},
		"another dialect runs on the host, with all that its region uses": {`
			%a = tosa.abs %x : (T) -> T
			%f = "other.map"() ({
				%i = "other.use"(%a) : (T) -> T
				"other.yield"(%i) : (T) -> ()
			}) : () -> tensor<?xf32>
			%r = tosa.add %a, %f : (T, tensor<?xf32>) -> T`,
			"device: ABS; host: other.map; device: ADD; %a 0>1 8; %f 1>2 -1"},
		"an inferred shape gives the size": {`
			%a = tosa.abs %x : (T) -> tensor<*xf32>
			%r = tosa.exp %a : (tensor<*xf32>) -> T`,
			"device: ABS; host: EXP; %a 0>1 8"},
	} {
		t.Run(name, func(t *testing.T) {
			text := "tosa.variable @state : T\nfunc.func @main(%x: T, %c: tensor<i1>) -> T {" + test.body +
				"\nreturn %r : T }"
			text = strings.ReplaceAll(text, "T", "tensor<2xf32>")
			p, _ := splitOn(t, withoutExp, mlirtext.Read(strings.NewReader(text))[0])
			if diff := cmp.Diff(test.want, outline(p)); diff != "" {
				t.Error(diff)
			}
		})
	}
}
