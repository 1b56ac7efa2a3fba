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
using System.Text.Json;

/// <summary>Put on the method to call, which its name alone might not tell from an overload.</summary>
internal sealed class GridfuzzChosen : System.Attribute { }

/// <summary>Calls a C# solution for gridfuzz. The protocol is described in child.rs.</summary>
internal static class GridfuzzDriver
{
    private const BindingFlags AnyMethod = BindingFlags.DeclaredOnly
        | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

#if TOP_LEVEL_STATEMENTS
    // The file's own statements are the entry point, so get in before them.
    [System.Runtime.CompilerServices.ModuleInitializer]
#endif
    internal static void Main()
    {
        MethodInfo method = typeof(GridfuzzDriver).Assembly.GetTypes()
            .SelectMany(type => type.GetMethods(AnyMethod))
            .First(each => each.IsDefined(typeof(GridfuzzChosen), false));
        Serve(method, () => method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true));
    }

    /// <summary>For a function among the top-level statements.</summary>
    internal static void Serve(Delegate function) => Serve(function.Method, () => function.Target);

    private static void Serve(MethodInfo method, Func<object> create)
    {
        string inPlace = Environment.GetEnvironmentVariable("GRIDFUZZ_IN_PLACE");

        var requests = new StreamReader(Open("GRIDFUZZ_IN", FileAccess.Read));
        var replies = new StreamWriter(Open("GRIDFUZZ_OUT", FileAccess.Write)) { AutoFlush = true };
        replies.WriteLine("ready");
        while (requests.ReadLine() is string request)
        {
            try
            {
                object[] values = Decode(request, method.GetParameters());
                object answer = method.Invoke(create(), values);
                replies.WriteLine("= " + Encode(inPlace == null ? answer : values[int.Parse(inPlace)]));
            }
            catch (TargetInvocationException thrown)
            {
                Console.Error.WriteLine(thrown.InnerException);
                replies.WriteLine(thrown.InnerException is OutOfMemoryException ? "! memory" : "!");
            }
            catch (Exception own)
            {
                Console.Error.WriteLine(own.Message);
                replies.WriteLine("? cannot be called as LeetCode would call it");
            }
        }
        Environment.Exit(0);
    }

    private static FileStream Open(string variable, FileAccess access) =>
        new(Environment.GetEnvironmentVariable(variable), FileMode.Open, access, FileShare.ReadWrite);

    private static object[] Decode(string request, ParameterInfo[] parameters)
    {
        using JsonDocument json = JsonDocument.Parse(request);
        return parameters.Select((parameter, index) => index < json.RootElement.GetArrayLength()
            ? Decode(json.RootElement[index], parameter.ParameterType)
            : System.Type.Missing).ToArray();
    }

    private static object Decode(JsonElement json, Type type)
    {
        if (!type.IsArray || type.GetArrayRank() != 2) return json.Deserialize(type);
        var rows = (Array[])json.Deserialize(type.GetElementType().MakeArrayType().MakeArrayType());
        int width = rows.Length > 0 ? rows[0].Length : 0;
        Array rectangle = Array.CreateInstance(type.GetElementType(), rows.Length, width);
        for (int row = 0; row < rows.Length; row++)
            for (int col = 0; col < width; col++) rectangle.SetValue(rows[row].GetValue(col), row, col);
        return rectangle;
    }

    private static IEnumerable RowsOf(Array rectangle) =>
        Enumerable.Range(0, rectangle.GetLength(0)).Select(row =>
            Enumerable.Range(0, rectangle.GetLength(1)).Select(col => rectangle.GetValue(row, col)));

    private static string Encode(object answer) => answer switch
    {
        null => "null",
        bool truth => truth ? "true" : "false",
        string or char or Enum or StringBuilder => "\"" + JsonEncodedText.Encode(answer.ToString()) + "\"",
        Array { Rank: 2 } rectangle => Encode(RowsOf(rectangle)),
        IEnumerable items => "[" + string.Join(",", items.Cast<object>().Select(Encode)) + "]",
        System.Runtime.CompilerServices.ITuple tuple => Encode(Enumerable.Range(0, tuple.Length).Select(at => tuple[at])),
        IFormattable => answer.ToString(),
        _ => "of the type " + answer.GetType().Name,
    };
}
