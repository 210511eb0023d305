// Command go-generate asks a generated package what a target supports. Run "go generate" and then "go run .".
package main

import (
	"fmt"
	"log"

	"example.com/backend/tosa"
)

//go:generate go tool tosagen compliance --lang go --package tosa -o tosa/tosa.go

func main() {
	target, err := tosa.ParseTarget("TOSA-1.0+INT")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(target, "has", len(target.Ops()), "operators")
	fmt.Println("int16 TRANSPOSE:", target.Allows(tosa.OpTranspose, tosa.TypeInt16, tosa.TypeInt16))
}
