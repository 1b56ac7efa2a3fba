// Package driver calls a Go solution for gridfuzz. The protocol is described in child.rs.
package driver

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"reflect"
	"runtime/debug"
	"strconv"
	"strings"
)

// Enough to recurse through every cell, and little enough for endless recursion to end soon.
const stackBytes = 256 << 20

// Go has no type for characters. A byte is one, and a rune once an argument has shown it to be.
var isCharacter = map[reflect.Kind]bool{reflect.Uint8: true}

// Serve answers requests. `fresh` gives the function, on a new object if it is a method.
func Serve(fresh func() any) {
	debug.SetMaxStack(stackBytes)
	in, inError := os.Open(os.Getenv("GRIDFUZZ_IN"))
	out, outError := os.OpenFile(os.Getenv("GRIDFUZZ_OUT"), os.O_WRONLY, 0)
	if inError != nil || outError != nil {
		panic(fmt.Sprint(inError, outError))
	}
	fmt.Fprintln(out, "ready")
	requests := json.NewDecoder(bufio.NewReader(in))
	requests.UseNumber()
	for {
		var values []any
		if requests.Decode(&values) != nil {
			return
		}
		fmt.Fprintln(out, reply(reflect.ValueOf(fresh()), values))
	}
}

func reply(function reflect.Value, values []any) (line string) {
	inSolution := false
	defer func() {
		if failure := recover(); failure != nil && inSolution {
			fmt.Fprintln(os.Stderr, "panic:", failure)
			debug.PrintStack()
			line = "!"
		} else if failure != nil {
			fmt.Fprintln(os.Stderr, failure)
			line = "? has a parameter or a result of a type that cannot be passed"
		}
	}()
	arguments := make([]reflect.Value, len(values))
	for index, value := range values {
		arguments[index] = reflect.New(function.Type().In(index)).Elem()
		decode(value, arguments[index])
	}
	inSolution = true
	results := function.Call(arguments)
	inSolution = false

	var answer any
	if index, err := strconv.Atoi(os.Getenv("GRIDFUZZ_IN_PLACE")); err == nil {
		answer = encode(arguments[index])
	} else if len(results) > 0 {
		answer = encode(results[0])
	}
	text, err := json.Marshal(answer)
	check(err)
	return "= " + string(text)
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// Like all of reflect, this panics on a value that does not fit.
func decode(value any, into reflect.Value) {
	text, isText := value.(string)
	switch {
	case into.Kind() == reflect.Slice && !isText:
		items := value.([]any)
		into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
		for index, item := range items {
			decode(item, into.Index(index))
		}
	case into.Kind() == reflect.Array:
		items := reflect.New(reflect.SliceOf(into.Type().Elem())).Elem()
		decode(value, items)
		if reflect.Copy(into, items); items.Len() != into.Len() {
			panic(fmt.Sprintf("%s cannot hold %d items", into.Type(), items.Len()))
		}
	case isText && (into.Kind() == reflect.Uint8 || into.Kind() == reflect.Int32):
		isCharacter[into.Kind()] = true
		into.Set(reflect.ValueOf(text[0]).Convert(into.Type()))
	case isText:
		into.Set(reflect.ValueOf(text).Convert(into.Type()))
	case into.Kind() == reflect.Int:
		number, err := value.(json.Number).Int64()
		check(err)
		into.SetInt(number)
	default:
		written, err := json.Marshal(value)
		check(err)
		check(json.Unmarshal(written, into.Addr().Interface()))
	}
}

// Unlike json.Marshal alone, this takes a nil slice for an empty one, and bytes for characters.
func encode(value reflect.Value) any {
	switch {
	case value.Kind() == reflect.Slice || value.Kind() == reflect.Array:
		items := make([]any, value.Len())
		for index := range items {
			items[index] = encode(value.Index(index))
		}
		return items
	case isCharacter[value.Kind()]:
		return string(rune(value.Convert(reflect.TypeOf(0)).Int()))
	case value.CanFloat() && (math.IsNaN(value.Float()) || math.IsInf(value.Float(), 0)):
		return strings.NewReplacer("+", "", "Inf", "Infinity").Replace(fmt.Sprint(value))
	case value.Kind() == reflect.Map:
		items := map[string]any{}
		for _, key := range value.MapKeys() {
			items[fmt.Sprint(encode(key))] = encode(value.MapIndex(key))
		}
		return items
	case (value.Kind() == reflect.Interface || value.Kind() == reflect.Pointer) && !value.IsNil():
		return encode(value.Elem())
	case value.Kind() == reflect.Struct:
		fields := map[string]any{}
		for index := 0; index < value.NumField(); index++ {
			if !value.Type().Field(index).IsExported() {
				panic(fmt.Sprintf("%s has a private field, so it cannot be compared", value.Type()))
			}
			fields[value.Type().Field(index).Name] = encode(value.Field(index))
		}
		return fields
	default:
		return value.Interface()
	}
}
