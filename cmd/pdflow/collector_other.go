//go:build !linux

package main

func faultHeapInBulk() {}
