package mlirtext

import (
	"encoding/binary"

	"github.com/tosagen/tosagen/internal/model/graph"
)

// maxRawBytes is the most raw data that a constant's contents can come from, with a resource's alignment.
const maxRawBytes = 8*graph.MaxVector + alignmentBytes

// A rawData is a string of hex digits.
type rawData struct {
	size   int64  // in bytes
	digits []byte // all of them if size is at most maxRawBytes
}

func (r rawData) whole() bool { return int64(len(r.digits)) == 2*r.size }

const hexStart = `"0x`

// bits returns width bits from the given one on. Data of more than a byte starts at a byte.
func (r rawData) bits(first, width int) (pattern uint64) {
	for i := (first + width - 1) / 8; i >= first/8; i-- {
		pattern = pattern<<8 | uint64(hexValue(r.digits[2*i])<<4|hexValue(r.digits[2*i+1]))
	}
	return pattern >> (first % 8) & (1<<width - 1)
}

// hexString reads a string of any length that starts with 0x. Its digits are valid until the next call.
func (p *parser) hexString() rawData {
	place := p.place()
	p.expectMark(hexStart)
	kept := p.digitRoom[:0]
	var digits int64
	for {
		text := p.fill()
		run := hexSpan(text)
		kept = append(kept, text[:min(run, 2*maxRawBytes-len(kept))]...)
		digits += int64(run)
		p.next += run
		if run == 0 {
			break
		}
	}
	p.digitRoom = kept
	if !p.touching('"') {
		p.fail(p.place(), "the data of this constant has something other than hex digits")
	}
	if digits%2 == 1 {
		p.fail(place, "the data of this constant has an odd number of hex digits")
	}
	p.next++
	return rawData{digits / 2, kept}
}

// hexSpan is span for hex digits, which are most of a model's bytes. It tests eight at a time.
func hexSpan(text []byte) int {
	const ones, tops = 0x0101010101010101, 0x8080808080808080
	done := 0
	for ; done+8 <= len(text); done += 8 {
		// Adding 0x80-n to a byte below 0x80 sets its top bit if it is at least n.
		eight := binary.LittleEndian.Uint64(text[done:])
		lower := eight | 0x20*ones
		digits := (eight + (0x80-'0')*ones) &^ (eight + (0x80-'9'-1)*ones)
		letters := (lower + (0x80-'a')*ones) &^ (lower + (0x80-'f'-1)*ones)
		if (digits|letters)&^eight&tops != tops {
			break
		}
	}
	return done + span(text[done:], hexDigit)
}

// storeDense fills a constant from the raw data of dense<"0x…">, where one element may stand for all.
func (p *parser) storeDense(constant *graph.Constant, raw rawData) {
	format := encodingOf(constant.Type.Element)
	count, sized := elementCount(constant.Type)
	packedBooleans := format.width == 1 && count <= 8
	if sized && count > 1 && format.width > 0 && raw.size == format.bytes() && !packedBooleans {
		constant.Unit, constant.Stored, constant.Needed = "byte", raw.size, raw.size
		if !format.undecodable {
			constant.Splat = true
			p.decode(constant, format, raw, 1, 8*int(raw.size))
		}
		return
	}
	p.storeRaw(constant, raw, format.width == 1)
}

// storeRaw fills a constant from raw data. Elements take whole bytes, but where mayPack is set they may also lie bit
// to bit, as booleans do up to MLIR 22.
func (p *parser) storeRaw(constant *graph.Constant, raw rawData, mayPack bool) {
	constant.Unit, constant.Stored, constant.Needed = "byte", raw.size, raw.size
	format := encodingOf(constant.Type.Element)
	count, sized := elementCount(constant.Type)
	if !sized || format.width == 0 {
		return
	}
	stride := 8 * format.bytes()
	if packed := (count*int64(format.width) + 7) / 8; mayPack && raw.size == packed {
		stride = int64(format.width)
	}
	constant.Needed = (count*stride + 7) / 8
	if constant.Stored == constant.Needed && raw.whole() && !format.undecodable && p.allowance.Keeps(constant.Type) {
		p.decode(constant, format, raw, int(count), int(stride))
	}
}

// decode sets a constant's contents to count little-endian elements that start stride bits apart.
func (p *parser) decode(constant *graph.Constant, format encoding, raw rawData, count, stride int) {
	if format.real {
		constant.Floats = p.floats.take(count)
	} else {
		constant.Ints = p.integers.take(count)
	}
	for i := range count {
		pattern := raw.bits(i*stride, format.width)
		if format.real {
			constant.Floats[i] = format.floatOfBits(pattern)
		} else {
			constant.Ints[i] = format.integerOfBits(pattern)
		}
	}
}
