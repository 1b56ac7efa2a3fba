// What LeetCode imports unasked.
global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Numerics;
global using System.Text;
global using System.Threading;
global using System.Threading.Tasks;
using System.Reflection;

/// <summary>Calls a C# solution for gridfuzz. The protocol is described in program.rs.</summary>
internal static class GridfuzzDriver
{
    private const BindingFlags AnyMethod =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

#if TOP_LEVEL_STATEMENTS
    // The file's own statements are the entry point, so get in before them.
    [System.Runtime.CompilerServices.ModuleInitializer]
#endif
    internal static void Main()
    {
        string[] arguments = Environment.GetCommandLineArgs();
        MethodInfo method = typeof(GridfuzzDriver).Assembly.GetTypes()
            .Where(type => ("." + type.FullName.Replace('+', '.')).EndsWith("." + arguments[1]))
            .SelectMany(type => type.GetMethods(AnyMethod))
            .First(each => each.Name == arguments[2] && each.GetParameters().Length == 1);
        System.Type parameter = method.GetParameters()[0].ParameterType;

        var requests = new StreamReader(Open("GRIDFUZZ_IN", FileAccess.Read));
        var replies = new StreamWriter(Open("GRIDFUZZ_OUT", FileAccess.Write)) { AutoFlush = true };
        replies.WriteLine("ready");
        while (requests.ReadLine() is string request)
        {
            int[] numbers = request.Split(' ').Select(int.Parse).ToArray();
            int[][] grid = numbers.Skip(2).Chunk(numbers[1]).ToArray();
            try
            {
                object solution = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true);
                replies.WriteLine("= " + Encode(method.Invoke(solution, new[] { Shaped(grid, parameter) })));
            }
            catch (TargetInvocationException thrown)
            {
                Console.Error.WriteLine(thrown.InnerException);
                replies.WriteLine("!");
            }
        }
        Environment.Exit(0);
    }

    private static FileStream Open(string variable, FileAccess access) =>
        new(Environment.GetEnvironmentVariable(variable), FileMode.Open, access, FileShare.ReadWrite);

    private static object Shaped(int[][] grid, System.Type parameter)
    {
        if (parameter == typeof(int[][])) return grid;
        if (parameter == typeof(List<List<int>>)) return grid.Select(row => row.ToList()).ToList();
        return grid.Select(row => (IList<int>)row.ToList()).ToList();
    }

    private static string Encode(object answer) => answer switch
    {
        null => "null",
        string text => "\"" + text.ReplaceLineEndings(" ") + "\"",
        IEnumerable items => "[" + string.Join(",", items.Cast<object>().Select(Encode)) + "]",
        _ => answer.ToString(),
    };
}
